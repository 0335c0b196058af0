-- One row a place as a report writes it, with its area where exactly one fits.
with exact_areas as (
    select distinct appeal_code, unnest([pcode, parent_pcode]) as parent_pcode from step_place_candidates where distance = 0
),

closest as (
    -- A "province" that is misspelt at level 1 is still no district.
    select *, distance - if(is_major_kind and admin_level = 1, 2.5, 0) as misfit
    from step_place_candidates
    -- Districts are many, so a village is easily spelt like one.
    where
        distance = 0 or admin_level = 1 or (kind is not null and distance <= 2)
        or (appeal_code, parent_pcode) in (select (appeal_code, parent_pcode) from exact_areas)
    qualify misfit = min(misfit) over (partition by place_id)
),

one_level as (
    select distinct on (place_id) *
    from closest
    qualify min(admin_level) over (partition by place_id) = max(admin_level) over (partition by place_id)
),

-- Whether "district" is level 1 or 2 in this country shows in the event's other districts.
kind_levels as (
    select appeal_code, kind, case when avg(admin_level) > 1.5 then 2 else 1 end as admin_level
    from one_level
    where kind is not null
    group by all
    having avg(admin_level) <> 1.5
),

-- A name that exists at both levels means level 1, unless its kind says otherwise.
at_level as (
    select candidates.*
    from closest as candidates
    left join kind_levels using (appeal_code, kind)
    qualify rank() over (
        partition by candidates.place_id
        order by
            candidates.admin_level <> coalesce(kind_levels.admin_level, 1 + candidates.is_minor_kind::integer),
            candidates.shared_letters desc
    ) = 1
),

named_parents as (select distinct appeal_code, pcode as parent_pcode from at_level where admin_level = 1),

-- Of two districts with one name, the one in a province that the event names.
fitting as (
    select at_level.*
    from at_level
    left join named_parents as parents
        on parents.appeal_code = at_level.appeal_code and parents.parent_pcode = at_level.parent_pcode
    qualify rank() over (partition by at_level.place_id order by parents.parent_pcode is null) = 1
),

counted as (
    select distinct on (place_id) *, count(distinct pcode) over (partition by place_id) as fits
    from fitting
)

select
    named.place_id,
    named.document_id,
    named.sentence_id,
    named.figure_id,
    named.written,
    named.kind,
    case
        when counted.fits = 1 then case counted.distance when 0 then 'exact' else 'similar' end
        when counted.fits > 1 then 'ambiguous'
        when named.country is not null then 'country'
        else 'unknown'
    end as match,
    case when match = 'country' then named.country when counted.fits = 1 then counted.iso3 end as iso3,
    case when match = 'country' then countries.country when counted.fits = 1 then counted.name else named.written end
        as name,
    case when match = 'country' then 0 when counted.fits = 1 then counted.admin_level end as admin_level,
    case when match = 'country' then named.country when counted.fits = 1 then counted.pcode end as pcode,
    case when counted.fits = 1 then counted.parent_pcode end as parent_pcode
from stored.places as named
left join counted using (place_id)
left join countries on countries.iso3 = named.country
-- A capitalised word with nothing to show that it is a place.
where named.is_evident or match <> 'unknown'
order by named.document_id, named.place_id
