package io.queuetally.yarnrig;

import java.io.File;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.kerby.kerberos.kerb.client.KrbClient;
import org.apache.kerby.kerberos.kerb.client.KrbConfig;

/**
 * {@code KdcRig FOLDER} runs a KDC for EXAMPLE.COM until its input ends. The folder gets krb5.conf,
 * http.keytab, monitor.keytab, stranger.keytab, and monitor.tickets as kinit would write it.
 */
public final class KdcRig {
  private KdcRig() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createDirectories(Path.of(arguments[0]));
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), folder.toFile());
    kdc.start();
    try {
      File monitor = folder.resolve("monitor.keytab").toFile();
      kdc.createPrincipal(monitor, "monitor");
      kdc.createPrincipal(folder.resolve("stranger.keytab").toFile(), "stranger");
      kdc.createPrincipal(folder.resolve("http.keytab").toFile(), "HTTP/localhost");
      Files.copy(kdc.getKrb5conf().toPath(), folder.resolve("krb5.conf"));

      KrbConfig settings = new KrbConfig();
      settings.addKrb5Config(kdc.getKrb5conf());
      KrbClient kinit = new KrbClient(settings);
      kinit.setKdcHost(kdc.getHost());
      kinit.setKdcTcpPort(kdc.getPort());
      kinit.setAllowUdp(false);
      kinit.init();
      kinit.storeTicket(
          kinit.requestTgt("monitor@" + kdc.getRealm(), monitor),
          folder.resolve("monitor.tickets").toFile());

      System.err.println("The KDC is running");
      System.in.transferTo(OutputStream.nullOutputStream());
    } finally {
      kdc.stop();
    }
  }
}
