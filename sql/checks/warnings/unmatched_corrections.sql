select
    line,
    case
        when appeal_code not in (select appeal_code from events) then 'the lake has no event ' || appeal_code
        else
            concat_ws(
                ' ', 'no report of', appeal_code, 'states',
                regexp_replace(wrong_value::varchar, '\.0$', ''), nullif(unit, 'count'), subject, effect
            )
            || case when len(impacts.figure_ids) > 1 and impacts.value = wrong_value
                then '; that is a sum, so correct one of its parts, or override with no wrong_value' else '' end
    end as cause,
    reason
from corrections
left join impacts using (appeal_code, subject, effect, unit)
where not is_applied
order by line
