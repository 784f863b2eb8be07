"""A match as a document: printed, downloaded, uploaded and checked."""
