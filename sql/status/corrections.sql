select line, appeal_code, subject, effect, unit, action, wrong_value, right_value, reason
from corrections
order by line
