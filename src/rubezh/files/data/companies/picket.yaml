name: {en: Picket, ru: Застава}
motivation: fearless
commander: officer
platoons:
  - name: {en: Rifles, ru: Стрелковый}
    teams: [{type: rifles, count: 4}]
  - name: {en: Tanks, ru: Танковый}
    teams: [{type: light_tank, count: 3}]
