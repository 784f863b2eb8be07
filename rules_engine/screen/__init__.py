"""All that a tablet shows of a sheet, as JSON. It runs in its browser, or else on the server."""
