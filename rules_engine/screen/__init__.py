"""Works out all that a tablet shows of a sheet, as JSON. It runs in the tablet's browser, or else on the server."""
