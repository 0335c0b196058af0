-- The analysts' corrections, each with the figures that it applies to. They are matched by what a figure says,
-- since its id can change with the models.
select
    corrections.*,
    coalesce(list(figures.figure_id order by figures.figure_id) filter (figures.figure_id is not null), []) as figure_ids,
    bool_or(
        figures.figure_id is not null
        or (events.appeal_code is not null and corrections.action = 'override' and corrections.wrong_value is null)
    ) as is_applied
from given_corrections as corrections
left join events on events.appeal_code = corrections.appeal_code
left join (select figures.*, documents.appeal_code from figures inner join documents using (document_id)) as figures
    on
        (figures.appeal_code, figures.subject, figures.effect)
        = (corrections.appeal_code, corrections.subject, corrections.effect)
        -- No other figure reaches `impacts`, so to correct one would change nothing.
        and figures.status = 'observed'
        and replace(corrections.unit, 'acre', 'ha') = replace(figures.unit, 'acre', 'ha')
        and (
            -- An area in acres as the report states it, or in hectares as `impacts` shows it.
            hectares(corrections.wrong_value, corrections.unit) = hectares(figures.value, figures.unit)
            or (corrections.wrong_value is null and corrections.action = 'reject')
        )
group by all
order by corrections.line
