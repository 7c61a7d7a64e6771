<shop>
  <categories>
    <category id="100">Bikes</category>
    <category id="101">Helmets</category>
    <category id="102">Locks</category>
  </categories>
  <offer id="1"><categoryId>101</categoryId><price>7.50 USD</price><fee>$1.95</fee><weight>1,5 kg</weight>
    <active>yes</active><published>Wed, 02 Jan 2019 13:01:52 +0000</published><created_at>1372701601</created_at>
    <start_date>20190601</start_date><changed>2014-09-11 10:27:54 +0100</changed><zip>10111</zip></offer>
  <offer id="2"><categoryId>102</categoryId><price>14.50 USD</price><fee>$2.95</fee><weight>2,5 g</weight>
    <active>no</active><published>Wed, 09 Jan 2019 13:01:52 +0000</published><created_at>1372701602</created_at>
    <start_date>20190602</start_date><changed>2014-09-12 10:27:54 +0100</changed><zip>10112</zip></offer>
  <offer id="3"><categoryId>100</categoryId><price>21.50 USD</price><fee>$3.95</fee><weight>3,5 kg</weight>
    <active>yes</active><published>Wed, 16 Jan 2019 13:01:52 +0000</published><created_at>1372701603</created_at>
    <start_date>20190603</start_date><changed>2014-09-13 10:27:54 +0100</changed><zip>10113</zip></offer>
  <offer id="4"><categoryId>101</categoryId><price>28.50 USD</price><fee>$4.95</fee><weight>4,5 g</weight>
    <active>no</active><published>Wed, 23 Jan 2019 13:01:52 +0000</published><created_at>1372701604</created_at>
    <start_date>20190604</start_date><changed>2014-09-14 10:27:54 +0100</changed><zip>10114</zip></offer>
  <offer id="5"><categoryId>102</categoryId><price>35.50 USD</price><fee>$5.95</fee><weight>5,5 kg</weight>
    <active>yes</active><published>Wed, 30 Jan 2019 13:01:52 +0000</published><created_at>1372701605</created_at>
    <start_date>20190605</start_date><changed>2014-09-15 10:27:54 +0100</changed><zip>10115</zip></offer>
  <offer id="6"><categoryId>100</categoryId><price>42.50 USD</price><fee>$6.95</fee><weight>6,5 g</weight>
    <active>no</active><published>Wed, 06 Feb 2019 13:01:52 +0000</published><created_at>1372701606</created_at>
    <start_date>20190606</start_date><changed>2014-09-16 10:27:54 +0100</changed><zip>10116</zip></offer>
</shop>
