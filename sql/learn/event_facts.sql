-- What the tables say of each event, in the form of its labels.
select appeal_code, 'total', format('{}.{}={}', subject, effect, value::bigint)
from impacts
where subject in ('people', 'households', 'houses') and value is not null

union all

select appeal_code, 'start', strftime(start_date, '%Y-%m') from events

union all

select appeal_code, 'area', pcode from event_areas where admin_level > 0
