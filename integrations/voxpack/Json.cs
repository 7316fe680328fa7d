using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Levelsmith.Voxels
{
    /// <summary>A JSON value. Unity, Godot and Mono have no JSON library in common.</summary>
    public sealed class Json
    {
        // A Dictionary<string, Json>, a List<Json>, a string, a Number, a bool or null.
        readonly object value;

        Json(object value) { this.value = value; }

        /// <summary>Kept as written, so that a long integer is not rounded.</summary>
        sealed class Number { public string Digits; }

        public static Json Parse(string text) => new Parser(text).Whole();

        public Json this[string key] =>
            Has(key) ? Fields[key] : throw new InvalidDataException($"the key {key} is missing");

        public bool Has(string key) => Fields.ContainsKey(key);
        public bool IsNull => value == null;
        public IReadOnlyDictionary<string, Json> Fields => As<Dictionary<string, Json>>("an object");
        public IReadOnlyList<Json> Items => As<List<Json>>("an array");
        public string Text => As<string>("text");
        public bool Bool => As<bool>("true or false");
        public double Double => double.Parse(Digits, CultureInfo.InvariantCulture);

        public long Long =>
            long.TryParse(Digits, NumberStyles.Integer, CultureInfo.InvariantCulture, out long whole)
                ? whole
                : throw new InvalidDataException($"{Digits} is no integer");

        public int Int =>
            Long == (int)Long ? (int)Long : throw new InvalidDataException($"{Digits} is too large");

        public T[] ToArray<T>(Func<Json, T> read) => Items.Select(read).ToArray();

        /// <summary>The value as compact JSON.</summary>
        public override string ToString()
        {
            if (value is Dictionary<string, Json>)
                return "{" + string.Join(",", Fields.Select(f => Quoted(f.Key) + ":" + f.Value)) + "}";
            if (value is List<Json>) return "[" + string.Join(",", Items) + "]";
            if (value is string) return Quoted(Text);
            if (value is bool) return Bool ? "true" : "false";
            return IsNull ? "null" : Digits;
        }

        string Digits => As<Number>("a number").Digits;

        T As<T>(string wanted) =>
            value is T ? (T)value : throw new InvalidDataException($"expected {wanted} in the JSON");

        static string Quoted(string text) =>
            "\"" + Regex.Replace(text, @"[^ -~]|[""\\]", m => $"\\u{(int)m.Value[0]:x4}") + "\"";

        sealed class Parser
        {
            const int Deepest = 200;
            readonly string text;
            int at;

            public Parser(string text) { this.text = text; }

            public Json Whole()
            {
                Json json = Value(0);
                SkipSpace();
                if (at < text.Length) throw Damaged();
                return json;
            }

            Json Value(int depth)
            {
                if (depth > Deepest) throw Damaged();
                if (Take("\"")) return new Json(RestOfText());
                if (Take("{")) return new Json(RestOfObject(depth));
                if (Take("[")) return new Json(RestOfArray(depth));
                if (Take("true")) return new Json(true);
                if (Take("false")) return new Json(false);
                if (Take("null")) return new Json(null);
                int start = at;
                while (at < text.Length && "0123456789+-.eE".IndexOf(text[at]) >= 0) at++;
                if (at == start) throw Damaged();
                return new Json(new Number { Digits = text.Substring(start, at - start) });
            }

            Dictionary<string, Json> RestOfObject(int depth)
            {
                var fields = new Dictionary<string, Json>();
                while (!Take("}"))
                {
                    if (fields.Count > 0) Expect(",");
                    Expect("\"");
                    string key = RestOfText();
                    Expect(":");
                    fields[key] = Value(depth + 1);
                }
                return fields;
            }

            List<Json> RestOfArray(int depth)
            {
                var items = new List<Json>();
                while (!Take("]"))
                {
                    if (items.Count > 0) Expect(",");
                    items.Add(Value(depth + 1));
                }
                return items;
            }

            string RestOfText()
            {
                var letters = new StringBuilder();
                for (char letter = Next(); letter != '"'; letter = Next())
                    letters.Append(letter == '\\' ? Escaped() : letter);
                return letters.ToString();
            }

            char Escaped()
            {
                char letter = Next();
                int known = "\"\\/bfnrt".IndexOf(letter);
                if (known >= 0) return "\"\\/\b\f\n\r\t"[known];
                string digits = new string(new[] { Next(), Next(), Next(), Next() });
                if (letter != 'u' || !digits.All(Uri.IsHexDigit)) throw Damaged();
                return (char)Convert.ToInt32(digits, 16);
            }

            char Next() => at < text.Length ? text[at++] : throw Damaged();

            bool Take(string word)
            {
                SkipSpace();
                if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
                at += word.Length;
                return true;
            }

            void Expect(string word)
            {
                if (!Take(word)) throw Damaged();
            }

            void SkipSpace()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
            }

            Exception Damaged() => new InvalidDataException($"the JSON is damaged at character {at}");
        }
    }
}
