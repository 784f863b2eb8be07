"""Downloads, uploads and checks a match's acta."""
