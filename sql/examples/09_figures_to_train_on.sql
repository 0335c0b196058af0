-- Which figures are sound enough to train a model on? `impacts` already holds only what was observed.
with bounded as (
    -- "At least 300" and "up to 300" are bounds, not counts.
    select appeal_code, used.subject, used.effect, used.unit
    from (select appeal_code, subject, effect, unit, unnest(figure_ids) as figure_id from impacts) as used
    inner join figures using (figure_id)
    where figures.qualifier not in ('exact', 'about')
)

select appeal_code, events.iso3, events.hazard, events.start_date, subject, effect, unit, value, confidence
from impacts
inner join events using (appeal_code)
anti join bounded using (appeal_code, subject, effect, unit)
where
    value is not null
    and confidence >= 0.8
    and coverage = 'whole'
    and list_has_all(['from_cover', 'corrected'], flags)  -- no flag but these
order by appeal_code, subject, effect, unit
