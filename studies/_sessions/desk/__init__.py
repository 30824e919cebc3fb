"""One desk for a lab: statuses, copies and erasures, passed through a folder that all share."""
