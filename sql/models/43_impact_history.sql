-- How each toll moved: the figure that each report gives for the whole event.
select
    reported.appeal_code,
    reported.subject,
    reported.effect,
    reported.unit,
    reported.document_id,
    reported.report_number,
    documents.kind,
    reported.published,
    reported.as_of,
    reported.value,
    reported.low,
    reported.high,
    reported.value - lag(reported.value ignore nulls) over by_report as change,
    reported.method,
    reported.is_repeat,
    coalesce(reported.figure_ids = impacts.figure_ids, false) as is_chosen,
    reported.figure_ids
from step_report_figures as reported
inner join documents using (document_id)
left join impacts
    on
        (impacts.appeal_code, impacts.subject, impacts.effect, impacts.unit)
        = (reported.appeal_code, reported.subject, reported.effect, reported.unit)
where reported.target = ''
window by_report as (partition by reported.appeal_code, reported.measure order by reported.report_number)
order by reported.appeal_code, reported.subject, reported.effect, reported.unit, reported.report_number
