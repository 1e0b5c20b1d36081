package org.overlapsave.cli;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.overlapsave.internal.discovery.Devices;
import org.overlapsave.io.Columns;
import org.overlapsave.io.Format;
import org.overlapsave.model.InputException;
import org.overlapsave.model.Method;
import org.overlapsave.model.Named;
import org.overlapsave.model.Post;
import org.overlapsave.model.Precision;
import org.overlapsave.sweep.Variant;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The {@code ols} command. Exit status: 0 done, 1 something failed, 2 bad usage or input. */
@Command(
    name = "ols",
    description = "Overlap-save convolution of one long signal with a bank of filters.",
    synopsisSubcommandLabel = "COMMAND",
    footer = {"", "Example:", "  ols sweep --help"},
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          DevicesCommand.class,
          CheckCommand.class,
          TuneCommand.class,
          SweepCommand.class,
          AnalyseCommand.class,
          CompareCommand.class,
          ConvolveCommand.class,
          DetectCommand.class,
          MergeCommand.class,
          GenerateCommand.class,
          RandomCommand.class,
          FileCommand.class,
          CompletionCommand.class);

  @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show stack traces.")
  private boolean verbose;

  private Main() {}

  public static void main(String[] args) {
    CompletableFuture<?> started =
        args.length > 0 && List.of("convolve", "detect").contains(args[0])
            ? Devices.prepare(mayNeedOpenCl(args))
            : CompletableFuture.completedFuture(null);
    int status = commandLine(args).execute(args);
    started.exceptionally(failure -> null).join(); // The command has met and reported any failure.
    System.exit(status);
  }

  /** Help and the device {@code jvm} must work even where a driver would crash. */
  private static boolean mayNeedOpenCl(String... args) {
    for (String arg : args) {
      if (arg.toLowerCase(Locale.ROOT).contains("jvm")
          || arg.equals("-h")
          || arg.equals("--help")) {
        return false;
      }
    }
    return true;
  }

  /** {@return the command, ready to execute these arguments} */
  public static CommandLine commandLine(String... args) {
    Main main = new Main();
    CommandLine line = new CommandLine(main);
    // Building all commands would add a tenth of a second to each run.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(
                each -> args.length > 0 && each.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    convertByLabel(line, Format.class);
    convertByLabel(line, Method.class);
    convertByLabel(line, Post.class);
    convertByLabel(line, Precision.class);
    convertByLabel(line, Variant.class);
    convert(line, Columns.class, Columns::parse);
    convert(line, FrequencyList.class, FrequencyList::parse);
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setExecutionStrategy(Main::run)
        .setExecutionExceptionHandler(main::report);
  }

  /** Picocli hands only exceptions to {@link #report}. */
  private static int run(ParseResult parsed) {
    try {
      return new CommandLine.RunLast().execute(parsed);
    } catch (OutOfMemoryError e) {
      throw new CommandLine.ExecutionException(
          parsed.commandSpec().commandLine(), "", new IllegalStateException(e));
    }
  }

  private int report(Exception error, CommandLine line, ParseResult parsed) {
    if (verbose) {
      error.printStackTrace(line.getErr());
    }
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof OutOfMemoryError) {
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        line.getErr()
            .println(
                "ols: this job needs more than Java's "
                    + megabytes
                    + " MB of memory; allow more, as with JDK_JAVA_OPTIONS=-Xmx"
                    + 4 * megabytes
                    + "m");
        return ExitCode.USAGE;
      }
    }
    line.getErr().println("ols: " + (error.getMessage() == null ? error : error.getMessage()));
    return error instanceof InputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
  }

  private static <E extends Enum<E> & Named> void convertByLabel(CommandLine line, Class<E> type) {
    convert(line, type, text -> Named.parse(type, text));
  }

  private static <T> void convert(CommandLine line, Class<T> type, Function<String, T> parser) {
    line.registerConverter(
        type,
        text -> {
          try {
            return parser.apply(text);
          } catch (InputException e) {
            throw new TypeConversionException(e.getMessage());
          }
        });
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"ols " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
