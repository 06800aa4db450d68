"""Tidy files, tables and figures, written the same way by every study."""
