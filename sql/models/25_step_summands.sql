-- Each place's figure in one report, with its `family`. Places of one family do not contain each other, except as
-- OCHA's list says; those of two families may, and are never added.
with written as (
    -- A place that heads a table's row is of that table's family wherever the report counts it.
    select usable.document_id, usable.place as target, min(named.table_number) as table_number, min(named.kind) as kind
    from step_usable as usable
    inner join stored.places as named using (place_id)
    group by all
),

placed as (
    select
        stated.*,
        places.iso3,
        places.admin_level,
        places.parent_pcode,
        written.kind,
        named.is_nested,
        written.table_number,
        -- The table or sentence that lists the place beside others.
        coalesce(written.table_number::varchar, named.sentence_id, named.place_id) as listing
    from step_stated as stated
    inner join written using (document_id, target)
    inner join places on places.figure_id = stated.figure_ids[1]
    inner join stored.places as named using (place_id)
    where stated.target <> '' and stated.value is not null
),

with_neighbours as (
    select
        *,
        avg((admin_level is not null)::integer) over listed > 0.5 as is_among_areas,
        case when min(parent_pcode) over listed = max(parent_pcode) over listed then min(parent_pcode) over listed end
            as neighbours_parent
    from placed
    window listed as (partition by document_id, measure, listing)
)

select
    * exclude (parent_pcode, neighbours_parent),
    case
        when is_among_areas or (admin_level is not null and table_number is null) then 'areas'
        when table_number is not null then 'table ' || listing
        else 'kind ' || coalesce(kind, '')
    end as family,
    -- An unknown name among the districts of one province lies in it too.
    case when family = 'areas' then if(admin_level is null, neighbours_parent, parent_pcode) end as parent_pcode
from with_neighbours
-- "40 died in Ban, including 12 in Kelo", where the list does not know Kelo.
where not (is_nested and admin_level is null)
