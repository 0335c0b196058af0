select 'events with no date', list(appeal_code)
from chosen_events
where known_date is null
union all
select 'impacts with no number or no Montandon category', list(measure)
from montandon_impacts
where category is null or value is null
