import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.LatLonDocValuesField;
import org.apache.lucene.document.LatLonPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.geo.Rectangle;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.SimpleCollector;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.MMapDirectory;

/**
 * Answers top-50 queries with Lucene, and times each. QuerierProcess.swift has the protocol.
 *
 * <p>The index is one segment sorted by rank, so a search ends at its fiftieth hit. The results'
 * texts lie in plain arrays, which is quicker than any of Lucene's own stores.
 */
final class LuceneQuerier {
  private static final int LIMIT = 50;
  private static final double EARTH_RADIUS = 6_371_010;
  private static final String FIELD = "position";

  private record Row(byte[] title, byte[] description, double latitude, double longitude) {}

  private record Question(double latitude, double longitude, double meters, String plan) {}

  private final List<Row> rows = new ArrayList<>();
  private final IndexSearcher searcher;

  private LuceneQuerier(Path table, Path folder) throws IOException {
    for (String line : Files.readAllLines(table)) {
      String[] cells = line.split("\t");
      byte[] title = cells[0].getBytes(StandardCharsets.UTF_8);
      byte[] description = cells[1].getBytes(StandardCharsets.UTF_8);
      rows.add(
          new Row(title, description, Double.parseDouble(cells[2]), Double.parseDouble(cells[3])));
    }
    MMapDirectory directory = new MMapDirectory(folder);
    writeIndex(directory);
    searcher = new IndexSearcher(DirectoryReader.open(directory));
    searcher.setQueryCache(null);
  }

  /** The arguments are a table of the results' columns, best first, and a folder for the index. */
  public static void main(String[] arguments) throws IOException {
    LuceneQuerier querier = new LuceneQuerier(Path.of(arguments[0]), Path.of(arguments[1]));
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    List<Question> questions = new ArrayList<>();
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      if (line.isEmpty()) {
        System.out.print(querier.replies(questions));
        System.out.flush();
        questions.clear();
      } else {
        questions.add(parse(line));
      }
    }
  }

  private static Question parse(String line) {
    String[] words = line.split(" ");
    double latitude = Double.parseDouble(words[0]);
    double longitude = Double.parseDouble(words[1]);
    return new Question(latitude, longitude, Double.parseDouble(words[2]), words[3]);
  }

  private void writeIndex(MMapDirectory directory) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig(null).setRAMBufferSizeMB(512);
    config.setIndexSort(new Sort(new SortField("rank", SortField.Type.INT)));
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int rank = 0; rank < rows.size(); rank++) {
        Row row = rows.get(rank);
        Document document = new Document();
        document.add(new NumericDocValuesField("rank", rank));
        document.add(new LatLonPoint(FIELD, row.latitude(), row.longitude()));
        document.add(new LatLonDocValuesField(FIELD, row.latitude(), row.longitude()));
        writer.addDocument(document);
      }
      writer.forceMerge(1);
    }
  }

  private String replies(List<Question> questions) throws IOException {
    StringBuilder replies = new StringBuilder();
    for (Question question : questions) {
      long start = System.nanoTime();
      Results results = new Results(question);
      searcher.search(query(question), results);
      double seconds = (System.nanoTime() - start) / 1e9;
      replies.append(seconds).append(' ').append(results.glance).append('\n');
    }
    return replies.toString();
  }

  /** A metre wider than the circle, since Lucene rounds positions. Each hit is measured again. */
  private static Query query(Question question) {
    double meters = question.meters() + 1;
    if (question.plan().equals("circle")) {
      return LatLonPoint.newDistanceQuery(FIELD, question.latitude(), question.longitude(), meters);
    }
    Rectangle box = Rectangle.fromPointDistance(question.latitude(), question.longitude(), meters);
    if (question.plan().equals("box")) {
      return LatLonPoint.newBoxQuery(FIELD, box.minLat, box.maxLat, box.minLon, box.maxLon);
    }
    return LatLonDocValuesField.newSlowBoxQuery(
        FIELD, box.minLat, box.maxLat, box.minLon, box.maxLon);
  }

  /** Reads each result as Glance.swift does. */
  private final class Results extends SimpleCollector {
    private final Question question;
    private final double cosine;
    private final double maximumHaversine;
    private int count;
    private long glance;

    Results(Question question) {
      this.question = question;
      cosine = Math.cos(Math.toRadians(question.latitude()));
      double sine = Math.sin(Math.min(question.meters() / EARTH_RADIUS, Math.PI) / 2);
      maximumHaversine = sine * sine;
    }

    @Override
    public void collect(int rank) {
      Row row = rows.get(rank);
      if (haversine(row) > maximumHaversine) {
        return;
      }
      read(row.title());
      read(row.description());
      glance = glance * 31 + Double.doubleToLongBits(row.latitude());
      glance = glance * 31 + Double.doubleToLongBits(row.longitude());
      count++;
      if (count == LIMIT) {
        throw new CollectionTerminatedException();
      }
    }

    @Override
    public ScoreMode scoreMode() {
      return ScoreMode.COMPLETE_NO_SCORES;
    }

    private double haversine(Row row) {
      double north = Math.sin(Math.toRadians(row.latitude() - question.latitude()) / 2);
      double east = Math.sin(Math.toRadians(row.longitude() - question.longitude()) / 2);
      return north * north + cosine * Math.cos(Math.toRadians(row.latitude())) * east * east;
    }

    private void read(byte[] text) {
      int last = text.length == 0 ? 0 : text[text.length - 1] & 0xff;
      glance = glance * 31 + (text.length << 8 | last);
    }
  }
}
