"""The audit's report: a tally of each game, tallies that add up, and a page made from their sum."""

from service.audit.report.page import render_report
from service.audit.report.tally import Fault, Tally, tally_of

__all__ = ["Fault", "Tally", "render_report", "tally_of"]
