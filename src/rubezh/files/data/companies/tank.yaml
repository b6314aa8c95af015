name: {en: Tank company, ru: Танковая рота}
commander: {type: medium_tank, name: {en: Commander's tank, ru: Танк командира}}
platoons:
  - name: {en: 1st tanks, ru: 1-й танковый}
    teams: [{type: medium_tank, count: 3}]
  - name: {en: 2nd tanks, ru: 2-й танковый}
    teams: [{type: light_tank, count: 3}]
  - name: {en: Scouts, ru: Разведывательный}
    skill: veteran
    teams: [{type: light_tank, count: 2}]
  - name: {en: Motor rifles, ru: Мотострелковый}
    teams: [{type: rifles, count: 5}, lorry]
