-- The chosen figure for an event, subject, effect and unit. The steps before this one choose it; an analyst overrules them.
with chosen as (
    select appeal_code, subject, effect, unit, value, low, high, confidence, figure_ids, rule, coverage, flags, as_of
    from step_judged
    where target = ''
),

overridden as (
    select distinct on (appeal_code, subject, effect, replace(corrections.unit, 'acre', 'ha'))
        appeal_code,
        subject,
        effect,
        replace(corrections.unit, 'acre', 'ha') as unit,
        hectares(right_value, corrections.unit) as value,
        1.0::double as confidence,
        []::varchar[] as figure_ids,
        'correction' as rule,
        'whole' as coverage,
        ['corrected'] as flags
    from corrections
    where is_applied and action = 'override' and wrong_value is null
    order by line desc
)

select *
from (from chosen anti join overridden using (appeal_code, subject, effect, unit) union all by name from overridden)
order by appeal_code, subject, effect, unit
