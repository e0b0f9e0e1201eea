<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.culprit</groupId>
    <artifactId>culprit-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>culprit-it-tests</artifactId>
  <description>The packaged product, run as a process against real brokers.</description>

  <properties>
    <!-- The profiles below lift these, by naming a tag that no test has. -->
    <excluded.programs>programs</excluded.programs>
    <excluded.long>long</excluded.long>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.culprit</groupId>
      <artifactId>culprit-app</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.4.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>1.64.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-junit-jupiter</artifactId>
      <version>2.0.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-kafka</artifactId>
      <version>2.0.5</version>
      <scope>test</scope>
    </dependency>
    <!-- Kafka's own kafka-topics.sh and kafka-acls.sh. The broker's jars have all that those two need. -->
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-tools</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.culprit</groupId>
      <artifactId>culprit-dist</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <excludedGroups>${excluded.programs},${excluded.long}</excludedGroups>
          <!-- Much of each test is waiting. -->
          <forkCount>2</forkCount>
          <systemPropertyVariables>
            <culprit.version>${project.version}</culprit.version>
          </systemPropertyVariables>
          <environmentVariables>
            <!-- The browser test drives the system's Chromium. -->
            <PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>1</PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD>
          </environmentVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the tests that need programs besides a JDK. .ci/run installs them. -->
    <profile>
      <id>programs</id>
      <properties>
        <excluded.programs>nothing</excluded.programs>
      </properties>
    </profile>
    <!-- Adds the trials that take many minutes each. -->
    <profile>
      <id>long</id>
      <properties>
        <excluded.long>nothing</excluded.long>
      </properties>
    </profile>
  </profiles>
</project>
