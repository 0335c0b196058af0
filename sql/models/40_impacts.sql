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
),

corrected as (
    from chosen anti join overridden using (appeal_code, subject, effect, unit) union all by name from overridden
)

-- An override of either figure can raise this doubt or settle it.
select * replace (
    list_filter(flags, lambda flag: flag <> 'more_dead_than_affected') || case
        when (subject, effect) = ('people', 'dead')
            and value > max(value) filter (effect = 'affected') over (partition by appeal_code, subject, unit)
        then ['more_dead_than_affected'] else []
    end as flags
)
from corrected
order by appeal_code, subject, effect, unit
