"""The file NAME.py holds the lab NAME. One whose name starts with _ holds what several share."""
