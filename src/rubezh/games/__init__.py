"""Games that last: the store, their history, and who may sit at them."""
