"""Users' files: tables as people save them, manifests of many, and CSV for spreadsheets."""
