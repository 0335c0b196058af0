select *
from "{table}"
where {key} in (from chosen_{key}s)
order by rowid
