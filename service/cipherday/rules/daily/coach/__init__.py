"""The coach: what each row of a finished game revealed, and what would have been better."""

from cipherday.rules.daily.coach.analysis import RowAnalysis, analyse
from cipherday.rules.daily.coach.verdicts import Reason

__all__ = ["Reason", "RowAnalysis", "analyse"]
