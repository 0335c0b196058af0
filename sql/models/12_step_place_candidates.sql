-- The areas of the event's country that each written place could be: at each level, those with the closest spelling.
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
        -- "Northern" is an area only if the words around it show one.
        and (named.is_evident or not starts_with(named.key, ' '))
),

spellings as (select distinct iso3, key, sound, part_keys, is_evident from searched),

whole_names as (from area_names where not is_part),

same_sound as (
    select spellings.*, areas.pcode, (areas.key <> spellings.key)::integer as distance
    from spellings
    inner join whole_names as areas using (iso3, sound)
    where spellings.is_evident or areas.key = spellings.key
),

-- One slip in a name of six letters or more and two in ten or more, where another vowel is half a slip.
near_sound as (
    select
        spellings.*,
        areas.pcode,
        1 + (
            damerau_levenshtein(spellings.sound, areas.sound)
            + damerau_levenshtein(consonants(spellings.sound), consonants(areas.sound))
        ) / 2 as distance
    from spellings
    inner join whole_names as areas
        on
            areas.iso3 = spellings.iso3
            and areas.sound[1] = spellings.sound[1]
            and split_part(areas.sound, ' ', 2) = split_part(spellings.sound, ' ', 2)
            and abs(length(areas.sound) - length(spellings.sound)) <= 2
    where spellings.is_evident and distance - 1 <= case
        when instr(spellings.sound, ' ') > 10 then 2
        when instr(spellings.sound, ' ') > 6 then 1
        when instr(spellings.sound, ' ') > 4 or not ends_with(spellings.sound, ' ') then 0.5
    end
),

-- "Cape Mount" for Grand Cape Mount, and "Rural Ban" for Ban.
same_part as (
    select spellings.*, areas.pcode, 4 as distance
    from spellings
    inner join area_names as areas using (iso3, key)
    where spellings.is_evident and areas.is_part
    union all
    select spellings.* exclude (part_key), areas.pcode, 4 as distance
    from (select *, unnest(part_keys) as part_key from spellings where is_evident) as spellings
    inner join whole_names as areas on areas.iso3 = spellings.iso3 and areas.key = spellings.part_key
)

select distinct
    searched.place_id,
    searched.appeal_code,
    -- The rows of one table are of one kind.
    coalesce(searched.kind, searched.document_id || ' table ' || searched.table_number) as kind,
    searched.is_minor_kind,
    searched.is_major_kind,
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
inner join (from same_sound union all from near_sound union all from same_part) as matches
    using (iso3, key, part_keys, is_evident)
inner join whole_names as areas using (iso3, pcode)
qualify matches.distance = min(matches.distance) over (partition by searched.place_id, areas.admin_level)
