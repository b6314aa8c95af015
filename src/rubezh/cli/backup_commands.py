"""`rubezh backup` and `rubezh restore`."""

from pathlib import Path

from rubezh.app.language import speaker_for
from rubezh.cli.output import TextOrJson, show
from rubezh.cli.parsing import Command
from rubezh.present.language import later


def backup(file: str = ".", /, *, format: TextOrJson = "text", lang: str | None = None) -> None:
    from rubezh.app import backups

    path = Path(file, backups.usual_name()) if Path(file).is_dir() else Path(file)
    done = {"file": str(path), "games": backups.backup(path)}
    say = speaker_for(lang)
    text = say("Games saved in {file}: {games}. It holds every secret.", **done)
    show(done if format == "json" else text + "\n", None)


def restore(file: str, /, *, format: TextOrJson = "text", lang: str | None = None) -> None:
    from rubezh.app import backups

    done = {"games": backups.restore(file)}
    say = speaker_for(lang)
    text = say(
        "Games restored: {games}. Start “rubezh serve”, or restart it; every link works as before.",
        **done,
    )
    show(done if format == "json" else text + "\n", None)


COMMANDS: dict[str, Command] = {
    "backup": (backup, later("Copy every game to one file. This is safe while they are played.")),
    "restore": (restore, later("Bring a backup's games into a home that has none.")),
}
