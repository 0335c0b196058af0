-- An event with its most used impacts side by side; `impacts` has them all.
with named as (
    select
        appeal_code,
        concat_ws('_', subject, effect, nullif(unit, 'count')) as measure,
        value,
        coverage
    from impacts
    where value is not null
),

side_by_side as (
    select *
    from (select appeal_code, measure, value from named)
    pivot (
        any_value(value) for measure in (
            'people_dead', 'people_missing', 'people_injured', 'people_sick', 'people_displaced',
            'people_evacuated', 'people_homeless', 'people_isolated', 'people_affected',
            'households_displaced', 'households_evacuated', 'households_homeless',
            'households_affected', 'houses_destroyed', 'houses_damaged', 'houses_damaged_or_destroyed',
            'houses_affected', 'schools_destroyed', 'schools_damaged', 'health_facilities_destroyed',
            'health_facilities_damaged', 'bridges_destroyed', 'bridges_damaged', 'livestock_dead',
            'crops_destroyed_ha', 'crops_damaged_ha', 'crops_affected_ha'
        )
    )
),

lower_bounds as (
    select appeal_code, list(measure order by measure) as measures
    from named
    where coverage = 'partial'
    group by appeal_code
)

select
    events.*,
    side_by_side.* exclude (appeal_code),
    coalesce(lower_bounds.measures, []) as partial_measures
from events
left join side_by_side using (appeal_code)
left join lower_bounds using (appeal_code)
order by events.appeal_code
