name: {en: Militia company, ru: Рота ополчения}
skill: conscript
commander: officer
platoons:
  - name: {en: Town levy, ru: Городское ополчение}
    parts:
      - name: {en: Mill levy, ru: Мельничный отряд}
        skill: unknown
        teams: [{type: rifles, count: 5}, tank_hunters]
      - name: {en: Foundry levy, ru: Литейный отряд}
        skill: unknown
        teams: [{type: rifles, count: 5}, tank_hunters]
  - name: {en: Volunteers, ru: Добровольцы}
    skill: trained
    motivation: fearless
    teams: [{type: assault, count: 6}]
  - name: {en: Machine guns, ru: Пулемётный}
    attachments: true
    teams: [officer, {type: machine_gun, count: 2}]
  - name: {en: Guns, ru: Орудийный}
    teams: [{type: light_gun, count: 3}]
  - name: {en: Old tanks, ru: Старые танки}
    teams: [{type: medium_tank, count: 3}]
warriors:
  - {type: assault, name: {en: Standard bearer, ru: Знаменосец}, base: small}
independents:
  - {type: marksman, count: 2}
