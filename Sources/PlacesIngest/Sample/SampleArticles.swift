/// Model-written sample data, with approximate positions and an invented order: a paragraph for each city.
let sampleArticles = """
  Amsterdam|52.373|4.893|city|Capital of the Netherlands
  Rijksmuseum|52.360|4.885|landmark|National museum of Dutch art and history
  Amsterdam Airport Schiphol|52.308|4.764|airport|The country's main airport
  Van Gogh Museum|52.358|4.881|landmark|Museum of the painter's work
  Anne Frank House|52.375|4.884|landmark|Museum in the diarist's hiding place
  University of Amsterdam|52.368|4.890|edu|University in the old centre
  Johan Cruyff Arena|52.314|4.942|landmark|Football ground of Ajax
  Amsterdam Centraal station|52.379|4.900|railwaystation|Main railway station, on the IJ
  Concertgebouw, Amsterdam|52.356|4.879|landmark|Concert hall on the Museumplein
  Royal Palace of Amsterdam|52.373|4.891|landmark|Former town hall, now a palace
  Vondelpark|52.358|4.868|landmark|The city's best-known park
  Dam Square|52.373|4.894|landmark|Square at the heart of the city
  Stedelijk Museum Amsterdam|52.358|4.880|landmark|Museum of modern art and design
  Vrije Universiteit Amsterdam|52.334|4.865|edu|University in the south of the city
  Olympic Stadium (Amsterdam)|52.343|4.854|landmark|Built for the Games of 1928
  Jordaan|52.374|4.880|city|Quarter of narrow streets and canals
  Oude Kerk, Amsterdam|52.374|4.898|landmark|The city's oldest building
  Westerkerk|52.375|4.883|landmark|Canal-side church with a tall tower
  Artis|52.366|4.917|landmark|Zoo founded in the nineteenth century
  Rembrandt House Museum|52.369|4.901|landmark|Museum in the painter's home
  Paradiso (Amsterdam)|52.362|4.884|landmark|Music venue in a former church
  Amsterdamse Bos|52.312|4.832|forest|Planted woodland south of the city
  Magere Brug|52.364|4.902|landmark|Wooden drawbridge over the Amstel
  Albert Cuyp Market|52.356|4.895|landmark|Street market in De Pijp
  Sloterplas|52.370|4.817|waterbody|Lake in the western suburbs

  Mumbai|19.076|72.878|city|Capital of Maharashtra
  Chhatrapati Shivaji Maharaj International Airport|19.089|72.868|airport|The city's main airport
  Bandra|19.054|72.840|city|Seaside suburb north of Mahim Creek
  Andheri|19.119|72.847|city|Large suburb in the west
  Dharavi|19.038|72.854|city|Densely settled district of workshops
  Bandra–Worli Sea Link|19.036|72.817|landmark|Cable-stayed bridge across Mahim Bay
  Juhu|19.103|72.827|city|Suburb known for its beach
  Siddhivinayak Temple, Mumbai|19.017|72.830|landmark|Temple of Ganesha in Prabhadevi
  Dadar|19.018|72.844|city|District around a busy rail junction
  Haji Ali Dargah|18.983|72.809|landmark|Shrine on an islet off Worli
  Bandra Kurla Complex|19.067|72.866|landmark|Business district by the Mithi
  Shivaji Park|19.027|72.838|landmark|Open ground famed for cricket
  Worli|19.000|72.815|city|District on the western shore
  Kurla|19.073|72.882|city|Suburb on the central railway line
  Powai Lake|19.127|72.905|waterbody|Reservoir in the northern hills
  Mahim|19.035|72.840|city|One of the seven original islands
  Basilica of Our Lady of the Mount, Bandra|19.047|72.822|landmark|Hilltop Catholic church
  Vile Parle|19.100|72.844|city|Suburb beside the airport
  Versova, Mumbai|19.135|72.815|city|Fishing village and neighbourhood
  Juhu Aerodrome|19.098|72.834|airport|Early airfield, now used by helicopters
  Castella de Aguada|19.042|72.818|landmark|Portuguese fort at Land's End
  Prithvi Theatre|19.106|72.826|landmark|Small playhouse in Juhu
  Mahakali Caves|19.130|72.873|landmark|Buddhist caves cut from rock
  Worli Fort|19.024|72.817|landmark|British lookout over Mahim Bay
  Gilbert Hill|19.121|72.840|mountain|Column of basalt in Andheri

  Copenhagen|55.676|12.568|city|Capital of Denmark
  University of Copenhagen|55.680|12.572|edu|Denmark's oldest university
  Tivoli Gardens|55.674|12.568|landmark|Pleasure garden by the main station
  Christiansborg Palace|55.676|12.580|landmark|Seat of the Danish parliament
  Frederiksberg|55.678|12.533|city|Town enclosed by the capital
  The Little Mermaid (statue)|55.693|12.599|landmark|Bronze figure on a harbour rock
  Amalienborg|55.684|12.593|landmark|Four royal mansions around a square
  Nyhavn|55.680|12.590|landmark|Canal lined with painted houses
  Parken Stadium|55.703|12.572|landmark|National football ground
  Freetown Christiania|55.674|12.600|city|Self-run community on old ramparts
  Rosenborg Castle|55.686|12.577|landmark|Renaissance home of the crown jewels
  Copenhagen Central Station|55.673|12.565|railwaystation|Main railway station
  National Museum of Denmark|55.675|12.575|landmark|Museum of cultural history
  Ny Carlsberg Glyptotek|55.673|12.572|landmark|Sculpture museum with a winter garden
  National Gallery of Denmark|55.689|12.579|landmark|The state's art collection
  Rundetaarn|55.681|12.576|landmark|Round tower with a spiral ramp
  Copenhagen Zoo|55.673|12.521|landmark|Zoo on Frederiksberg hill
  Copenhagen Opera House|55.682|12.601|landmark|Modern theatre on the harbour
  Copenhagen City Hall|55.675|12.570|landmark|Brick seat of the city council
  Kastellet, Copenhagen|55.691|12.594|landmark|Star-shaped fortress
  Strøget|55.679|12.576|landmark|Pedestrian shopping street
  Nørrebro|55.694|12.548|city|District north-west of the lakes
  Assistens Cemetery (Copenhagen)|55.691|12.550|landmark|Burial place of Andersen and Kierkegaard
  Børsen|55.676|12.584|landmark|The old stock exchange
  Grundtvig's Church|55.717|12.534|landmark|Expressionist church of yellow brick

  Madrid|40.417|-3.703|city|Capital of Spain
  Museo del Prado|40.414|-3.692|landmark|National museum of old masters
  Santiago Bernabéu Stadium|40.453|-3.688|landmark|Football ground of Real Madrid
  Royal Palace of Madrid|40.418|-3.714|landmark|Ceremonial seat of the monarchy
  Complutense University of Madrid|40.449|-3.727|edu|Large public university
  Museo Nacional Centro de Arte Reina Sofía|40.408|-3.694|landmark|Modern art museum, home of Guernica
  Puerta del Sol|40.417|-3.704|landmark|Square from which roads are measured
  Plaza Mayor, Madrid|40.415|-3.707|landmark|Arcaded square of the old town
  Thyssen-Bornemisza Museum|40.416|-3.695|landmark|Gallery of a former private collection
  Parque del Buen Retiro, Madrid|40.415|-3.684|landmark|Former royal park with a boating lake
  Madrid Atocha railway station|40.407|-3.690|railwaystation|Terminus with an indoor garden
  Gran Vía, Madrid|40.420|-3.705|landmark|Avenue of theatres and shops
  Palace of Moncloa|40.444|-3.737|landmark|Residence of the prime minister
  Almudena Cathedral|40.416|-3.715|landmark|Cathedral facing the palace
  Teatro Real|40.418|-3.711|landmark|The city's opera house
  Biblioteca Nacional de España|40.424|-3.690|landmark|The national library
  Las Ventas|40.432|-3.663|landmark|Bullring in Moorish revival style
  Casa de Campo|40.423|-3.756|forest|Former hunting estate, now a park
  Puerta de Alcalá|40.420|-3.689|landmark|Neoclassical city gate
  Plaza de Cibeles|40.419|-3.693|landmark|Square with a fountain of Cybele
  Temple of Debod|40.424|-3.718|landmark|Egyptian temple rebuilt on a hill
  Zarzuela Palace|40.482|-3.801|landmark|Working residence of the king
  Sorolla Museum|40.435|-3.692|landmark|The painter's house and garden
  Museo de América|40.438|-3.722|landmark|Museum of the Americas' cultures
  Faro de Moncloa|40.437|-3.722|landmark|Tower with a viewing deck
  """
