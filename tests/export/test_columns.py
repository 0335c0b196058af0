"""Column names are a contract. Tables may gain columns; to remove or rename one, raise SCHEMA_VERSION."""

import duckdb

TABLES = {
    "answers": """
        question document_id appeal_code outcome value low high confidence sentence_id page quote model asked_at
    """,
    "area_impacts": """
        appeal_code subject effect unit value low high confidence figure_ids rule coverage flags as_of name
        admin_level pcode parent_pcode iso3
    """,
    "conflicts": """
        appeal_code document_id subject effect unit cover_value text_value table_value figure_ids
    """,
    "corrections": """
        line appeal_code subject effect unit action wrong_value right_value reason figure_ids is_applied
    """,
    "documents": """
        document_id appeal_code title kind published report_number cover_title disaster_date url sha256 language
        template glide iso3 hazard storm_name start_date start_precision end_date status error reader_version
    """,
    "event_areas": """
        appeal_code name admin_level pcode parent_pcode iso3 match document_id sentence_id
    """,
    "event_impacts": """
        appeal_code name iso3 country hazard glide storm_name start_date start_precision end_date operation_start
        go_event_id people_dead people_missing people_injured people_sick people_displaced people_evacuated
        people_homeless people_isolated people_affected households_displaced households_evacuated
        households_homeless households_affected houses_destroyed houses_damaged houses_damaged_or_destroyed
        houses_affected schools_destroyed schools_damaged health_facilities_destroyed health_facilities_damaged
        bridges_destroyed bridges_damaged livestock_dead crops_destroyed_ha crops_damaged_ha crops_affected_ha
        partial_measures
    """,
    "events": """
        appeal_code name iso3 country hazard glide storm_name start_date start_precision end_date operation_start
        go_event_id
    """,
    "figures": """
        figure_id document_id sentence_id origin page quote char_start char_end subject effect subgroup value low
        high unit qualifier status scope place as_of confidence is_preliminary is_revision is_overall
        is_increment is_addend
    """,
    "go_comparison": """
        appeal_code subject effect unit report_value go_value ratio coverage source counted_by stage recorded_at
        countries go_flags go_record_id
    """,
    "go_counts": """
        appeal_code subject effect unit value source counted_by stage recorded_at countries go_flags go_event_id
        go_record_id go_field
    """,
    "hazards": """
        hazard go_names glide_code emdat_code emdat_type undrr_code
    """,
    "impact_history": """
        appeal_code subject effect unit document_id report_number kind published as_of value low high change method
        is_repeat is_chosen figure_ids
    """,
    "impacts": """
        appeal_code subject effect unit value low high confidence figure_ids rule coverage flags as_of
    """,
    "places": """
        place_id document_id sentence_id figure_id written kind match iso3 name admin_level pcode parent_pcode
    """,
    "runs": """
        run_id command started_at seconds outcome error listed downloaded read parsed failed figures stage_seconds
        warnings version reader_version
    """,
    "sentences": """
        sentence_id document_id position page text is_impact probability duplicate_of
    """,
}
IBF = (
    "disaster_type;country;disaster_id;adm1_name;adm1_pcode;adm2_name;adm2_pcode;adm3_name;adm3_pcode;location;"
    "people_dead;people_injured;people_displaced;people_affected;house_destroyed;house_damaged;"
    "household_displaced;household_affected;livestock_lost;livestock_affected;lost_crops_ha;road;bridge;school;"
    "sewerage_latrine;aqueduct;wall;hospital_health_center;drainage;institution_church_mosque;industry;energy;"
    "communication;agriculture;date_event;start_date_event;end_date_event;date_recorded;data_source;"
    "data_source_other;data_source_url;comments;data_quality_score"
)
EMDAT = (
    "Dis No,Year,Seq,Disaster Group,Disaster Subgroup,Disaster Type,Disaster Subtype,Disaster Subsubtype,"
    "Event Name,Entry Criteria,Country,ISO,Region,Continent,Location,Origin,Associated Dis,Associated Dis2,"
    "OFDA Response,Appeal,Declaration,Aid Contribution,Dis Mag Value,Dis Mag Scale,Latitude,Longitude,Local Time,"
    "River Basin,Start Year,Start Month,Start Day,End Year,End Month,End Day,Total Deaths,No Injured,No Affected,"
    "No Homeless,Total Affected,Reconstruction Costs ('000 US$),Insured Damages ('000 US$),"
    "Total Damages ('000 US$),CPI,Glide,Notes"
)


def test_no_table_loses_a_column(export):
    out = export("parquet")
    for table, columns in TABLES.items():
        assert set(columns.split()) - set(duckdb.read_parquet(str(out / f"{table}.parquet")).columns) == set(), table


def test_the_layouts_have_exactly_their_columns(export):
    for layout, header in (("ibf", IBF), ("emdat", EMDAT)):
        assert (export(layout) / f"{layout}.csv").read_bytes().splitlines()[0].decode() == header
