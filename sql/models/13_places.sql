-- One row a place as a report writes it, with its area where exactly one fits.
with exact as (
    select
        *,
        coalesce(parent_pcode, pcode) as province,
        count(distinct (admin_level, coalesce(parent_pcode, pcode))) over (partition by place_id) = 1 as is_sure
    from step_place_candidates
    where distance = 0
),

-- How many names of an event lie in each province.
provinces as (
    select
        appeal_code,
        province,
        count(distinct pcode) filter (is_sure or admin_level = 1) as sure_names,
        bool_or(admin_level = 1) as is_named
    from exact
    group by all
),

-- Events that name one province alone, and places in it.
confined as (
    select appeal_code from provinces where is_named group by all having count(*) = 1 and max(sure_names) > 1
),

-- An area with a count of its own is no chance namesake.
with_figure as (
    select appeal_code, pcode from exact inner join stored.places using (place_id) where figure_id is not null
),

-- The names of a sentence that have one level and one province show the level of its list.
passages as (
    select
        passage,
        count(distinct pcode) filter (is_sure and admin_level = 1) as provinces,
        count(distinct pcode) filter (is_sure and admin_level = 2) as districts,
        list(distinct province) filter (is_sure or admin_level = 1) as near_provinces,
        -- In "Ban and Sud in Sorel", Sorel holds the districts and is not one of them.
        not list_has_all(list(pcode), list(province) filter (is_sure)) as has_loose_districts
    from exact
    group by passage
),

candidates as (
    select
        found.*,
        provinces.sure_names,
        coalesce(provinces.is_named, false) as is_in_named_province,
        coalesce(list_contains(passages.near_provinces, found.parent_pcode), false) as is_near,
        coalesce(passages.districts, 0) as districts,
        found.admin_level = 2 and not is_in_named_province and coalesce(provinces.sure_names, 0) <= 1
        and found.appeal_code in (from confined) and (found.appeal_code, found.pcode) not in (from with_figure) as is_stray,
        case
            when passages.provinces >= 2 and passages.provinces >= 2 * passages.districts then 1
            when passages.districts >= 3 and passages.provinces = 0 and passages.has_loose_districts then 2
        end as list_level
    from step_place_candidates as found
    left join passages using (passage)
    left join provinces on provinces.appeal_code = found.appeal_code and provinces.province = found.parent_pcode
),

closest as (
    select
        *,
        -- A misspelt province is still no district, if it is called a province or is listed among provinces.
        distance - if(admin_level = 1 and (is_major_kind or (list_level = 1 and not is_minor_kind)), 2.5, 0) as misfit
    from candidates
    where
        case
            -- One province's villages have namesakes among the districts of others.
            when is_stray and not is_minor_kind then false
            when distance = 0 then true
            -- A town or municipality that is listed with districts is no misspelt province.
            when admin_level = 1 then distance <= 1 or not (is_minor_kind or is_called_city) or (districts = 0 and distance < 4)
            -- Districts are many, so a village is easily spelt like one: the further the spelling, the nearer it must lie.
            when distance > 2 then is_near
            when sure_names is not null then true
            when has_kind and not is_minor_kind then distance <= 1
            when districts >= 2 then distance <= 1.5
            else is_minor_kind and (distance <= 1 or appeal_code not in (select appeal_code from provinces))
        end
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

-- A capital is often listed at both levels, and is much the same area at each.
undivided as (
    select distinct place_id, admin_level
    from closest
    where
        (is_called_city or not is_city)
        and pcode in (select parent_pcode from area_names group by all having count(distinct area_names.pcode) = 1)
),

-- A name that exists at both levels means level 1, unless its kind or its list says otherwise.
at_level as (
    select candidates.*
    from closest as candidates
    left join kind_levels using (appeal_code, kind)
    left join undivided using (place_id)
    qualify rank() over (
        partition by candidates.place_id
        order by
            candidates.is_city and candidates.is_called_city desc,
            candidates.admin_level <> coalesce(
                undivided.admin_level,
                kind_levels.admin_level,
                case when candidates.is_minor_kind then 2 when not candidates.is_major_kind then candidates.list_level end,
                1
            ),
            candidates.is_city,
            candidates.shared_letters desc
    ) = 1
),

-- Of two districts with one name, the one in a province of its sentence, or else of most of the event's other names.
fitting as (
    from at_level
    qualify rank() over (
        partition by place_id
        order by is_near desc, is_in_named_province desc, if(distance <= 1, sure_names, 0) desc nulls last
    ) = 1
),

counted as (
    select distinct on (place_id) *, count(distinct pcode) over (partition by place_id) as fits
    from fitting
    order by place_id, distance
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
