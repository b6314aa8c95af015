name: {en: Mechanised company, ru: Механизированная рота}
skill: veteran
commander: officer
second_in_command: officer
support: [machine_gun, rifles]
platoons:
  - name: {en: 1st mechanised, ru: 1-й механизированный}
    mounted_assault: true
    teams: [{type: rifles, count: 4}, tank_hunters, {type: carrier, count: 2}]
  - name: {en: 2nd mechanised, ru: 2-й механизированный}
    mounted_assault: true
    teams: [{type: assault, count: 4}, tank_hunters, {type: carrier, count: 2}]
  - name: {en: Guns, ru: Орудийный}
    skill: trained
    teams: [{type: heavy_gun, count: 2}, lorry]
  - name: {en: Tanks, ru: Танковый}
    skill: trained
    teams: [{type: medium_tank, count: 3}]
