<?xml version="1.0" encoding="UTF-8"?>
<!-- A separate project that depends on the library. .ci/distribution gives it the README's example. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.overlapsave</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.overlapsave</groupId>
      <artifactId>overlap-save</artifactId>
      <version>0.2.0</version>
    </dependency>
  </dependencies>
</project>
