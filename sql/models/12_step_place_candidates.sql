-- The areas of the event's country that each written place could be: at each level, those with the closest spelling.
-- The distance is 0 for the same key, 1 for the same sound, up to 3 for slips, and 4 for a part of the name.
with named as (
    select
        places.*,
        events.appeal_code,
        events.iso3 as event_iso3,
        coalesce(places.sentence_id, places.document_id) as passage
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
),

spellings as (
    select distinct iso3, key, sound, part_keys, is_evident
    from searched
    -- "Northern" is an area only if the words around it show one.
    where is_evident or not starts_with(key, ' ')
),

whole_names as (from area_names where not is_part),

same_sound as (
    select spellings.*, areas.pcode, areas.spelling, (areas.key <> spellings.key)::integer as distance
    from spellings
    inner join whole_names as areas using (iso3, sound)
    where spellings.is_evident or areas.key = spellings.key
),

-- One slip in a name of six letters or more and two in ten or more, where another vowel is half a slip.
forgiving as (
    select
        *,
        case
            when instr(sound, ' ') > 10 then 2
            when instr(sound, ' ') > 6 then 1
            when instr(sound, ' ') > 4 or not ends_with(sound, ' ') then 0.5
        end as most_slips,
        unnest(range(length(sound) - 2, length(sound) + 3)) as letters
    from spellings
    where is_evident and most_slips is not null
),

-- Counting swapped letters as one slip is slow, so a rougher measure comes first.
roughly_near as materialized (
    select spellings.* exclude (letters), areas.pcode, areas.spelling, areas.sound as listed_sound
    from forgiving as spellings
    inner join whole_names as areas
        on
            areas.iso3 = spellings.iso3
            and areas.sound[1] = spellings.sound[1]
            and split_part(areas.sound, ' ', 2) = split_part(spellings.sound, ' ', 2)
            and length(areas.sound) = spellings.letters
    where levenshtein(spellings.sound, areas.sound) <= 2 * most_slips + 1
),

near_sound as (
    select
        * exclude (most_slips, listed_sound),
        1 + (damerau_levenshtein(sound, listed_sound) + damerau_levenshtein(consonants(sound), consonants(listed_sound))) / 2
            as distance
    from roughly_near
    where distance - 1 <= most_slips
),

-- "Cape Mount" for Grand Cape Mount, and "Rural Ban" for Ban.
same_part as (
    select spellings.*, areas.pcode, areas.spelling, 4 as distance
    from spellings
    inner join area_names as areas using (iso3, key)
    where spellings.is_evident and areas.is_part
    union all
    select spellings.* exclude (part_key), areas.pcode, areas.spelling, 4 as distance
    from (select *, unnest(part_keys) as part_key from spellings where is_evident) as spellings
    inner join whole_names as areas on areas.iso3 = spellings.iso3 and areas.key = spellings.part_key
),

matches as (
    select searched.place_id, iso3, found.pcode, found.spelling, found.distance
    from searched
    inner join (from same_sound union all from near_sound union all from same_part) as found
        using (iso3, key, part_keys, is_evident)
    -- "Mali" is no slip for the district of Maal.
    where searched.country is null or found.distance = 0
    union all
    -- The "North" of "North and South Kivu".
    select bare.place_id, iso3, areas.pcode, bare.written, 0
    from searched as bare
    inner join searched as beside using (iso3, sentence_id)
    inner join whole_names as areas using (iso3)
    where
        starts_with(bare.key, ' ') and not starts_with(beside.key, ' ') and not ends_with(beside.key, bare.key)
        and areas.key = split_part(beside.key, ' ', 1) || bare.key
),

areas as (select distinct iso3, admin_level, pcode, name, parent_pcode from whole_names)

select
    searched.place_id,
    searched.appeal_code,
    searched.passage,
    searched.kind is not null as has_kind,
    -- The rows of one table are of one kind.
    coalesce(searched.kind, searched.document_id || ' table ' || searched.table_number) as kind,
    searched.is_minor_kind,
    searched.is_major_kind,
    is_city(concat_ws(' ', searched.kind, searched.written)) as is_called_city,
    is_city(areas.name || ' ' || matches.spelling) as is_city,
    matches.distance,
    -- "Almaty" and "Almaty Region" have one key, but only the second holds the whole name "Almaty Region".
    contains(lower(strip_accents(concat_ws(' ', searched.written, searched.kind))), lower(strip_accents(matches.spelling)))::integer
    * length(matches.spelling) as shared_letters,
    areas.*
from searched
inner join matches using (place_id, iso3)
inner join areas using (iso3, pcode)
qualify matches.distance = min(matches.distance) over (partition by searched.place_id, areas.admin_level)
