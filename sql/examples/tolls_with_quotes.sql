-- Each event's dead, displaced and destroyed homes, with the sentence that each number comes from.
select
    events.name as event,
    impacts.subject || ' ' || impacts.effect as impact,
    impacts.value,
    figures.quote
from impacts
inner join events using (appeal_code)
inner join figures on figures.figure_id = impacts.figure_ids[1]
where impact in ('people dead', 'people displaced', 'houses destroyed')
order by event, impact
