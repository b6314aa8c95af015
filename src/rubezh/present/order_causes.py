"""Why a typed order could not be read."""

ORDER_CAUSES: dict[str, str] = {}
