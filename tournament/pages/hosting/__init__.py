"""The site's terms and privacy notice, visitors' reports, and the pages on which its owner deals with them."""
