package org.overlapsave;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the packages to docs/architecture.md. */
class LayoutTest {
  private static final String ROOT = "org.overlapsave";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  private static String[] packages(String names) {
    return Arrays.stream(names.split(" "))
        .map(name -> name.equals("api") ? ROOT : ROOT + "." + name + "..")
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "internal.scale, internal.plan internal.device internal.check internal.jvm internal.opencl internal.run internal.search api bench",
    "internal.device, internal.check internal.jvm internal.opencl internal.discovery internal.run internal.search api bench cli",
    "internal.check, internal.opencl internal.search bench cli",
    "internal.jvm, internal.discovery",
    "internal.opencl, internal.discovery bench cli",
    "internal.discovery, api bench cli",
    "internal.run, internal.search api",
    "internal.search, api",
    "api, bench cli io python",
    "sweep, analysis bench cli",
    "table, io analysis bench cli",
    "io, bench cli",
    "analysis, bench cli",
    "bench, cli",
  })
  void packageIsUsedOnlyBy(String used, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(used + " " + users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(used))
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "org.jocl, internal.opencl",
    "com.sun.jna, internal.opencl",
    "org.jtransforms, internal.jvm",
    "picocli, cli",
    "me.tongfei, cli",
    "org.openjdk.jmh, bench",
    "org.apache.commons.csv, table io analysis bench",
    "org.jetbrains.letsPlot, analysis",
  })
  void libraryIsUsedOnlyBy(String library, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(users))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(CLASSES);
  }

  @Test
  void noClassNameOccursTwice() {
    assertThat(
            CLASSES.stream()
                .filter(JavaClass::isTopLevelClass)
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("org.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void publicApiShowsNoHiddenType() {
    Set<String> api = Set.of(ROOT, ROOT + ".model");
    assertThat(
            CLASSES.stream()
                .filter(type -> api.contains(type.getPackageName()))
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(unit -> unit.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(
                    unit ->
                        Stream.concat(
                            unit.getParameterTypes().stream(), Stream.of(unit.getReturnType())))
                .flatMap(type -> type.getAllInvolvedRawTypes().stream())
                .map(JavaClass::getPackageName)
                .filter(name -> name.startsWith(ROOT)))
        .isNotEmpty()
        .isSubsetOf(api);
  }
}
