-- The chosen figure for an area, by the rules of `impacts`. A name that fits no one area stays, without a P-code.
with names as (
    select distinct on (appeal_code, target) *
    from (
        select usable.appeal_code, usable.place as target, places.name, places.admin_level, places.pcode, places.parent_pcode, places.iso3
        from step_usable as usable
        inner join places using (place_id)
        union all by name
        -- A province or country whose figure is added up from its parts.
        select judged.appeal_code, areas.pcode as target, areas.name, areas.admin_level, areas.pcode, areas.iso3
        from step_judged as judged
        inner join (
            select pcode, name, admin_level, iso3 from area_names where admin_level = 1
            union
            select iso3, country, 0, iso3 from countries
        ) as areas on areas.pcode = judged.target
    )
    order by appeal_code, target, name
)

select
    appeal_code, subject, effect, unit, value, low, high, confidence, figure_ids, rule, coverage, flags, as_of,
    name, admin_level, pcode, parent_pcode, iso3
from step_judged
inner join names using (appeal_code, target)
order by appeal_code, subject, effect, unit, admin_level, name, pcode
