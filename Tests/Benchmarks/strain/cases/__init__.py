"""One kind of strain at a time, each on servers of its own."""
