-- The areas of the event's country that each written place could be: those with the closest spelling.
with named as (
    select places.*, events.appeal_code, events.iso3 as event_iso3
    from stored.places as places
    inner join documents using (document_id)
    inner join events using (appeal_code)
),

-- A regional appeal's countries are those that it names.
event_countries as (
    select appeal_code, iso3 from events where iso3 is not null
    union
    select appeal_code, country from named where event_iso3 is null and country is not null
),

searched as (
    select named.*, event_countries.iso3
    from named
    inner join event_countries using (appeal_code)
    where
        not named.is_below_areas
        -- "Guatemala" is the country, "the department of Guatemala" the area.
        and (named.kind is not null or named.country is null or named.country <> named.event_iso3)
        -- "Northern" is an area only if a word such as "region" goes with it.
        and (named.kind is not null or not regexp_full_match(named.key, ' \w+') or named.figure_id is not null)
),

spellings as (select distinct iso3, key, sound, is_evident from searched),

same_sound as (
    select spellings.*, areas.pcode, (areas.key <> spellings.key)::integer as distance
    from spellings
    inner join area_names as areas using (iso3, sound)
    where spellings.is_evident or areas.key = spellings.key
),

-- One slip in a name of six letters or more, two in ten or more.
near_sound as (
    select spellings.*, areas.pcode, 1 + damerau_levenshtein(spellings.sound, areas.sound) as distance
    from (from spellings anti join same_sound using (iso3, key, is_evident) where is_evident) as spellings
    inner join area_names as areas
        on
            areas.iso3 = spellings.iso3
            and areas.sound[1] = spellings.sound[1]
            and split_part(areas.sound, ' ', 2) = split_part(spellings.sound, ' ', 2)
            and abs(length(areas.sound) - length(spellings.sound)) <= 2
    where distance - 1 <= (length(split_part(spellings.sound, ' ', 1)) >= 6)::integer
        + (length(split_part(spellings.sound, ' ', 1)) >= 10)::integer
)

select distinct
    searched.place_id,
    searched.appeal_code,
    -- The rows of one table are of one kind.
    coalesce(searched.kind, searched.document_id || ' table ' || searched.table_number) as kind,
    searched.is_minor_kind,
    matches.distance,
    -- "Zomba City" and "Zomba District" have one key, but only the first holds the whole name "Zomba City".
    contains(lower(strip_accents(searched.written)), lower(strip_accents(areas.name)))::integer * length(areas.name)
        as shared_letters,
    areas.iso3,
    areas.admin_level,
    areas.pcode,
    areas.name,
    areas.parent_pcode
from searched
inner join (from same_sound union all from near_sound) as matches using (iso3, key, is_evident)
inner join area_names as areas using (iso3, pcode)
qualify matches.distance = min(matches.distance) over (partition by searched.place_id)
