name: {en: Picket, ru: Застава}
skill: conscript
motivation: reluctant
commander: officer
platoons:
  - name: {en: Rifles, ru: Стрелковый}
    teams: [{type: rifles, count: 5}]
  - name: {en: Tanks, ru: Танковый}
    teams: [{type: light_tank, count: 2}]
