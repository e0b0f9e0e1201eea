<configuration>
  <!-- Tests provoke many warnings, and assert on what matters. -->
  <root level="OFF"/>
</configuration>
