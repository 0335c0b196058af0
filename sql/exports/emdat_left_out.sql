select 'events with no year or no country', list(appeal_code)
from chosen_events
where appeal_code not in (select "Seq" from emdat)
union all
select 'the totals of regional appeals, which belong to no one country', list(distinct appeal_code)
from located_impacts
where is_regional and place = ''
