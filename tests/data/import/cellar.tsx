<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cellar" tilewidth="16" tileheight="16" tilecount="4" columns="0">
 <tile id="0"/>
 <tile id="1"/>
 <tile id="2">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="Key"/>
</tileset>
