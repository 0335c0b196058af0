-- The one list of hazards, with GO's names for each and its codes elsewhere. NULL means that there is no sure match.
select *
from (
    values
    ('flood', ['Flood'], 'FL', 'nat-hyd-flo-flo', 'Flood', 'MH0600'),
    ('flash flood', ['Pluvial/Flash Flood', 'Flash Flood'], 'FF', 'nat-hyd-flo-fla', 'Flood', 'MH0603'),
    ('cyclone', ['Cyclone'], 'TC', 'nat-met-sto-tro', 'Storm', 'MH0306'),
    ('storm', [], 'ST', 'nat-met-sto-sto', 'Storm', null),
    ('storm surge', ['Storm Surge'], 'SS', 'nat-met-sto-sur', 'Storm', 'MH0703'),
    ('drought', ['Drought'], 'DR', 'nat-cli-dro-dro', 'Drought', 'MH0401'),
    ('food insecurity', ['Food Insecurity'], 'OT', null, null, null),
    ('earthquake', ['Earthquake'], 'EQ', 'nat-geo-ear-gro', 'Earthquake', 'GH0101'),
    ('tsunami', ['Tsunami'], 'TS', 'nat-geo-ear-tsu', 'Earthquake', 'MH0705'),
    ('landslide', ['Landslide'], 'LS', 'nat-geo-mmd-lan', 'Landslide', 'GH0300'),
    ('volcanic eruption', ['Volcanic Eruption'], 'VO', 'nat-geo-vol-vol', 'Volcanic activity', 'GH0201'),
    ('epidemic', ['Epidemic', 'Biological Emergency'], 'EP', 'nat-bio-epi-dis', 'Epidemic', 'BI0101'),
    ('insect infestation', ['Insect Infestation'], 'IN', 'nat-bio-inf-inf', 'Insect infestation', null),
    ('cold wave', ['Cold Wave'], 'CW', 'nat-met-ext-col', 'Extreme temperature', 'MH0502'),
    ('heat wave', ['Heat Wave'], 'HT', 'nat-met-ext-hea', 'Extreme temperature', 'MH0501'),
    ('wildfire', [], 'WF', 'nat-cli-wil-wil', 'Wildfire', null),
    ('fire', ['Fire'], 'FR', 'tec-mis-fir-fir', 'Miscellaneous accident', null),
    ('transport accident', ['Transport Accident', 'Transport Emergency'], 'AC', null, 'Transport accident', null),
    ('chemical emergency', ['Chemical Emergency'], 'AC', null, 'Industrial accident', null),
    ('population movement', ['Population Movement'], 'OT', null, null, null),
    ('civil unrest', ['Civil Unrest'], 'OT', null, null, null),
    ('complex emergency', ['Complex Emergency'], 'CE', null, null, null),
    ('other', ['Other', 'Radiological Emergency'], 'OT', null, null, null)
) as hazards (hazard, go_names, glide_code, emdat_code, emdat_type, undrr_code)
