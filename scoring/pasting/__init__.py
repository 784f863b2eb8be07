"""Takes calendars and results from a spreadsheet, for a stage that is drawn or as a whole new league."""
