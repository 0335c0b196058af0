-- The checks of this folder stop nothing. These figures are published, with their flags.
select
    appeal_code,
    name as area,
    concat_ws(' ', subject, effect, nullif(unit, 'count')) as figure,
    value,
    array_to_string(list_sort(list_intersect(
        flags, ['more_dead_than_affected', 'part_above_total', 'exceeds_stated_total', 'hundredfold_jump']
    )), ', ') as doubt
from (from impacts union all by name from area_impacts)
where doubt <> ''
order by appeal_code, area nulls first, figure
