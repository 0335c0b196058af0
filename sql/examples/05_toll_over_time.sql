-- What was each event's death toll in the end, and what did each report say on the way?
select
    appeal_code,
    history.kind,
    history.published,
    history.as_of,
    history.value as reported,
    history.change,
    impacts.value as chosen,
    impacts.rule
from impact_history as history
inner join impacts using (appeal_code, subject, effect, unit)
where subject = 'people' and effect = 'dead'
order by appeal_code, history.report_number
