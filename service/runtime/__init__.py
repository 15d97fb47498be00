"""What every process needs, whatever its job: settings, its log and its metrics."""
