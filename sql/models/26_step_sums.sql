-- Places added up within one report: for the event (`target` is ''), for a province, and for a regional appeal's country.
with compared as (
    select
        summands.*,
        max(value) filter (admin_level = 1 and family = 'areas') over province as province_value,
        sum(value) filter (parent_pcode is not null) over province as districts_value,
        bool_or(admin_level = 0) over (partition by document_id, measure, family, iso3) as has_country_figure
    from step_summands as summands
    window province as (partition by document_id, measure, family, coalesce(parent_pcode, target))
),

-- A province or its districts, whichever count more; a country rather than its provinces.
disjoint as (
    select *
    from compared
    where case
        when has_country_figure then admin_level = 0
        when parent_pcode is not null then districts_value > coalesce(province_value, -1)
        else value >= coalesce(districts_value, 0)
    end
),

contained as (
    select
        disjoint.* exclude (target),
        disjoint.target as place,
        unnest(['', disjoint.parent_pcode, case when events.iso3 is null and admin_level > 0 then disjoint.iso3 end])
            as target,
        events.iso3 is null as is_regional
    from disjoint
    inner join documents using (document_id)
    inner join events using (appeal_code)
),

added as (
    select
        document_id, measure, target, family,
        round(sum(value), 2) as value,
        min(confidence) as confidence,
        max(as_of) as as_of,
        bool_and(is_repeat) as is_repeat,
        list_sort(flatten(list(figure_ids))) as figure_ids,
        list(place order by place) as places,
        list(coalesce(parent_pcode, place)) as provinces,
        case when count(*) > 1 then 'sum_of_places' else min(replace(method, 'total', 'largest_part')) end as method
    from contained
    where target is not null
    group by document_id, measure, target, family
    having count(*) > 1 or target = '' or (bool_or(is_regional) and target = min(iso3))
)

select distinct on (document_id, measure, target) *
from added
order by document_id, measure, target, value desc, family
