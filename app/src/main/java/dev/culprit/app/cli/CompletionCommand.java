package dev.culprit.app.cli;

import java.util.Map;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Made from the commands' own definitions, so that it cannot fall behind them. */
@CommandLine.Command(
        name = "completion",
        description = "Prints tab completion for bash and zsh. Use it as: source <(culprit completion)")
final class CompletionCommand implements Runnable {
    @Spec
    CommandSpec spec;

    private final Surroundings around;
    private final Map<String, Supplier<Object>> commands;

    CompletionCommand(Surroundings around, Map<String, Supplier<Object>> commands) {
        this.around = around;
        this.commands = commands;
    }

    @Override
    public void run() {
        CommandLine root = spec.root().commandLine();
        // A run registers only the command that it names.
        commands.forEach((name, command) -> {
            if (!root.getSubcommands().containsKey(name)) {
                root.addSubcommand(name, command.get());
            }
        });
        around.out().print(AutoComplete.bash(root.getCommandName(), root));
    }
}
