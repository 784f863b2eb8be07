"""A backup is a zip of the secret key and a SQLite copy of the database, whichever database the site uses."""
